#include "evaluate/measures/term_deletion.h"

#include "base/random.h"
#include "evaluate/report/report.h"
#include "rank/score_terms.h"

/* Sets *place to that of the cited item in the history, or to the history's length. */
static bool find_cited(const Scorer *scorer, uint32_t item, size_t *place, fire_error **err)
{
    g_autoptr(ChoiceScore) score = score_terms(scorer, item, &wordless_source, err);
    if (!score)
        return false;
    const char *cited = NULL;
    for (size_t t = 0; t < score->count && !cited; t++)
        cited = score->terms[t].item;
    History history = scorer->person.history;
    for (*place = 0; *place < history.count; ++*place)
        if (cited && history.rows[*place].item == ranker_find(scorer->ranker, cited))
            break;
    return true;
}

static bool add_fall(GArray *falls, const Scorer *scorer, uint32_t item, size_t place,
                     fire_error **err)
{
    Person person = scorer->person;
    g_autoptr(GArray) rest = g_array_new(false, false, sizeof(Choice));
    g_array_remove_index(g_array_append_vals(rest, person.history.rows, person.history.count),
                         place);
    person.history = (History){(const Choice *)rest->data, rest->len};
    g_autoptr(Scorer) without = scorer_new(scorer->ranker, person, err);
    if (without)
        g_array_append_vals(falls,
                            &(double){scorer_score(scorer, item) - scorer_score(without, item)}, 1);
    return without != NULL;
}

bool term_deletion_measure(json_t *report, const char *system, const TrainedRanker *trained,
                           const ListTask *task, const JudgedList *lists, fire_error **err)
{
    g_autoptr(GArray) of_cited = g_array_new(false, false, sizeof(double));
    g_autoptr(GArray) of_other = g_array_new(false, false, sizeof(double));
    Random random = {1};
    for (size_t p = 0; p < task->people->len; p++) {
        History history = choices_of(task->known, g_array_index(task->people, uint32_t, p));
        if (history.count < 2 || !lists[p].length)
            continue;
        g_autoptr(Scorer) scorer = scorer_new(trained->ranker, (Person){history}, err);
        size_t cited = 0, other = random_below(&random, history.count - 1);
        if (!scorer || !find_cited(scorer, lists[p].items[0], &cited, err))
            return false;
        if (cited < history.count &&
            !(add_fall(of_cited, scorer, lists[p].items[0], cited, err) &&
              add_fall(of_other, scorer, lists[p].items[0], other + (other >= cited), err)))
            return false;
    }
    if (of_cited->len) {
        report_set_interval(report, system, "term_deletion",
                            bootstrap_mean((const double *)of_cited->data, of_cited->len));
        report_set_interval(report, system, "term_deletion_other",
                            bootstrap_mean((const double *)of_other->data, of_other->len));
    }
    return true;
}
