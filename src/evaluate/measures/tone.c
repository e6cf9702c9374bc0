#include "evaluate/measures/tone.h"

#include "base/memory.h"
#include "evaluate/report/report.h"

#include <math.h>

enum { MOST_CLASSES = 5, MOST_POINTS = 2000 };

struct ToneModel {
    Transformer *transformer;
    size_t classes;
    double tones[MOST_CLASSES]; /* Of each class, from 0 to 1. */
};

static double tone_of_class(const json_t *names, size_t number, size_t classes)
{
    g_autofree char *key = g_strdup_printf("%zu", number);
    const char *name = json_text_at(names, key);
    for (Sentiment sentiment = 0; name && sentiment < SENTIMENTS; sentiment++)
        if (g_ascii_strncasecmp(name, sentiment_name(sentiment), strlen("pos")) == 0)
            return sentiment / 2.0;
    return (double)number / (double)(classes - 1);
}

ToneModel *tone_model_load(const char *folder, fire_error **err)
{
    g_autoptr(ToneModel) model = g_new0(ToneModel, 1);
    model->transformer = transformer_load(folder, err);
    if (!model->transformer)
        return NULL;
    model->classes = transformer_width(model->transformer);
    if (model->classes < 2 || model->classes > MOST_CLASSES)
        return fail_null(
            err, FIRE_BAD_INPUT,
            "%s gives %zu numbers for a text, expected a classifier of 2 to %d classes", folder,
            model->classes, MOST_CLASSES);

    g_autofree char *path = g_build_filename(folder, "config.json", NULL);
    g_autoptr(json_t) config = json_load_file(path, JSON_DECODE_INT_AS_REAL, NULL);
    for (size_t c = 0; c < model->classes; c++)
        model->tones[c] = tone_of_class(json_object_get(config, "id2label"), c, model->classes);
    return g_steal_pointer(&model);
}

void tone_model_free(ToneModel *model)
{
    if (!model)
        return;
    transformer_free(model->transformer);
    g_free(model);
}

static float expected_tone(const ToneModel *model, const float *logits)
{
    double sum = 0, total = 0;
    for (size_t c = 0; c < model->classes; c++) {
        double odds = exp((double)logits[c] - logits[0]);
        sum += odds * model->tones[c];
        total += odds;
    }
    return (float)(sum / total);
}

float *tone_model_classify(const ToneModel *model, const char *const *texts, size_t count,
                           const fire_options *options, fire_error **err)
{
    g_autofree float *logits =
        transformer_run(model->transformer, texts, count, "classifying tone", options, err);
    float *tones = logits ? try_new(float, count, err) : NULL;
    for (size_t t = 0; tones && t < count; t++)
        tones[t] = expected_tone(model, logits + t * model->classes);
    return tones;
}

bool tone_model_read(const ToneModel *model, Sentences *sentences, const fire_options *options,
                     fire_error **err)
{
    size_t count = sentences->sample_size;
    g_autofree const char **texts = try_new(const char *, count, err);
    if (!texts)
        return false;
    for (size_t s = 0; s < count; s++)
        texts[s] = sentences->rows[s].text;

    g_autofree float *tones = tone_model_classify(model, texts, count, options, err);
    for (size_t s = 0; tones && s < count; s++)
        sentences->rows[s].tone = tones[s];
    return tones != NULL;
}

void tone_measure(json_t *report, const Sentences *sentences)
{
    double rows[SENTIMENTS] = {0}, agreeing[SENTIMENTS] = {0};
    g_autoptr(json_t) points = json_array();
    for (size_t s = 0; s < sentences->sample_size; s++) {
        const Sentence *one = &sentences->rows[s];
        if (isnan(one->tone) || isnan(one->stars))
            continue;
        rows[one->sentiment]++;
        agreeing[one->sentiment] += one->sentiment == POSITIVE ? one->tone > 0.5 : one->tone < 0.5;
        if (json_array_size(points) < MOST_POINTS)
            json_array_append_new(points, json_pack("[f f s]", round(one->stars * 1e3) / 1e3,
                                                    round(one->tone * 1e3) / 1e3,
                                                    sentiment_name(one->sentiment)));
    }

    const char *system = sentences->system;
    report_set(report, system, "tone_agreement",
               (agreeing[POSITIVE] + agreeing[NEGATIVE]) / (rows[POSITIVE] + rows[NEGATIVE]));
    report_set(report, system, "tone_positive", agreeing[POSITIVE] / rows[POSITIVE]);
    report_set(report, system, "tone_negative", agreeing[NEGATIVE] / rows[NEGATIVE]);
    if (json_object_get(report, "tones")) /* The plot is of the first system. */
        return;
    if (json_array_size(points) > 0) {
        json_object_set(report, "tones", points);
        report_count(report, "samples", "tone_positive", (size_t)rows[POSITIVE]);
        report_count(report, "samples", "tone_negative", (size_t)rows[NEGATIVE]);
    } else {
        report_missing(report, "tone_agreement",
                       isnan(sentences->rows[0].tone) ? "it needs --tone-model DIR or --llm MODEL"
                                                      : "the sentences have no predicted ratings");
    }
}
