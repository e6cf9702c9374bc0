#include "support/world.h"

#include "base/random.h"
#include "support/support.h"

static Aspects *planted_aspects(const Planted *planted, bool paper)
{
    Aspects *aspects = aspects_new((size_t)PLANTED_ASPECTS * (1 + paper));
    const json_t *listed = json_object_get(planted->domain, "aspects");
    for (size_t a = 0; a < aspects->count; a++) {
        const char *name = json_text_at(json_array_get(listed, a % PLANTED_ASPECTS), "name");
        Side side = !paper ? SIDE_TOPIC : a < PLANTED_ASPECTS ? SIDE_NEED : SIDE_FEATURE;
        aspects->rows[a] = (Aspect){side, g_strdup(name), g_strconcat("good ", name, NULL),
                                    .phrases = g_strsplit(name, "|", -1), .citable = true};
    }
    return aspects;
}

static void add_mention(World *world, Judgement judgement, Random *random)
{
    const Reviews *reviews = world->planted->reviews;
    size_t item =
        world_index(string_table_text(reviews->items, reviews->rows[judgement.review].item));
    double tone =
        0.6 * world->planted->qualities[item][judgement.aspect] + 0.35 * random_normal(random);
    uint32_t topic =
        string_table_add(world->mentions->phrases, world->aspects->rows[judgement.aspect].name);
    size_t feature = judgement.aspect + world->aspects->count - PLANTED_ASPECTS;
    Mention mention = {topic,
                       NO_STRING,
                       NO_STRING,
                       (float)CLAMP(tone, -1, 1),
                       judgement.start,
                       judgement.end - judgement.start,
                       (uint16_t)judgement.aspect,
                       (uint16_t)feature};
    assert_true(mentions_add(world->mentions, &mention, NULL));
}

World *world_new(const Plan *plan, const char *method)
{
    World *world = g_new0(World, 1);
    world->planted = planted_new(plan, NULL);
    world->aspects = planted_aspects(world->planted, g_str_equal(method, "paper"));
    world->mentions = mentions_new();
    world->options = options_of("method", method, "threads", "1", "rounds", "20", NULL);

    Reviews *reviews = world->planted->reviews;
    const GArray *judgements = world->planted->judgements;
    Random random = {plan->seed};
    for (size_t r = 0, j = 0; r < reviews->count; r++) {
        size_t lot = random_below(&random, 10);
        reviews->rows[r].id = (int64_t)r + 1;
        reviews->rows[r].part = lot < 8 ? PART_TRAIN : lot == 8 ? PART_VALIDATION : PART_TEST;
        reviews->rows[r].fold = (uint8_t)random_below(&random, FOLDS);
        for (; j < judgements->len && g_array_index(judgements, Judgement, j).review == r; j++)
            add_mention(world, g_array_index(judgements, Judgement, j), &random);
        assert_true(mentions_end_review(world->mentions, NULL));
    }
    world->corpus = (Corpus){reviews, world->mentions, g_new0(Residual, reviews->count)};
    return world;
}

World *world_train(World *world)
{
    g_autoptr(fire_error) err = NULL;
    corpus_explainer_free(world->corpus_explainer);
    model_free(world->model);
    world->model = model_train(&world->corpus, world->aspects, NULL, world->options, NULL, &err);
    assert_ok(err);
    world->corpus_explainer =
        corpus_explainer_new(&world->corpus, world->aspects, world->model, TRAINING_ROWS, 1, &err);
    assert_ok(err);
    return world;
}

void world_free(World *world)
{
    corpus_explainer_free(world->corpus_explainer);
    model_free(world->model);
    fire_options_free(world->options);
    g_free(world->corpus.residuals);
    aspects_free(world->aspects);
    mentions_free(world->mentions);
    planted_free(world->planted);
    g_free(world);
}

PairQuery world_question(const World *world, size_t review)
{
    const Review *row = &world->corpus.reviews->rows[review];
    return corpus_explainer_question(world->corpus_explainer, row->user, row->item);
}

size_t world_index(const char *id)
{
    return strtoul(id + 1, NULL, 10) - 1;
}
