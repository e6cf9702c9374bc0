/* A model's life, and the calls that go to its method. */
#include "rating/method.h"

#include <inttypes.h>

enum { PREDICTION_BATCH = 256 };

const Method *method_named(const char *name)
{
    if (g_strcmp0(name, linked_method.capabilities.name) == 0)
        return &linked_method;
    return g_strcmp0(name, paper_method.capabilities.name) == 0 ? &paper_method : NULL;
}

Model *model_new(const Method *method, size_t aspects)
{
    Model *model = g_new0(Model, 1);
    model->method = method;
    model->aspects = aspects;
    model->param_count = MAX(aspects, 1);
    model->params = g_new0(AspectParams, model->param_count);
    return model;
}

void model_free(Model *model)
{
    if (!model)
        return;
    shap_free(model->shap);
    forest_free(model->forest);
    g_free(model->params);
    g_free(model);
}

bool model_set_forest(Model *model, Forest *forest, fire_error **err)
{
    const Method *method = model->method;
    size_t columns = model_columns(model);
    size_t outputs = MAX(method->boosting.classes, 1);
    model->forest = forest;
    if (forest_columns(forest) != columns || forest_outputs(forest) != outputs)
        return fail(err, FIRE_BAD_INPUT,
                    "the booster has %zu columns and %zu outputs, expected %zu and %zu",
                    forest_columns(forest), forest_outputs(forest), columns, outputs);

    g_autofree uint32_t *player_of = g_new(uint32_t, columns);
    for (size_t c = 0; c < columns; c++)
        player_of[c] = (uint32_t)(c / method->width);
    model->shap = shap_new(forest, method->grouped ? player_of : NULL, model->param_count, err);
    return model->shap != NULL;
}

const Capabilities *model_capabilities(const Model *model)
{
    return &model->method->capabilities;
}

const Capabilities *method_capabilities(const fire_options *options)
{
    return &method_named(options_text(options, OPT_METHOD))->capabilities;
}

size_t model_aspects(const Model *model)
{
    return model->aspects;
}

bool model_has_ratings(const Model *model)
{
    return !model->unrated;
}

AspectStats model_aspect_stats(const Model *model, size_t aspect)
{
    return model->params[aspect].stats;
}

double model_stated_worth(const Model *model)
{
    return model->terms.gamma;
}

size_t model_columns(const Model *model)
{
    return model->param_count * model->method->width;
}

GStrv model_column_names(const Model *model)
{
    const Method *method = model->method;
    GStrv names = g_new0(char *, model_columns(model) + 1);
    for (size_t c = 0; c < model_columns(model); c++)
        names[c] =
            g_strdup_printf("a%zu_%s_%08" PRIx32, c / method->width,
                            method->column_kinds[c % method->width], (uint32_t)model->fingerprint);
    return names;
}

Residual model_residual(const Model *model, const Pair *pair, double rating)
{
    return model->method->residual(model, pair, rating);
}

void model_predict(const Model *model, const Pair *pairs, size_t count, Prediction *predictions)
{
    for (size_t done = 0; done < count; done += PREDICTION_BATCH)
        model->method->predict(model, pairs + done, MIN(count - done, PREDICTION_BATCH),
                               predictions + done);
}

Attribution *model_attribute(const Model *model, const Pair *pair)
{
    Attribution *attribution =
        g_malloc0(sizeof(Attribution) + model->param_count * sizeof(Contribution));
    attribution->count = model->aspects;
    model->method->attribute(model, pair, attribution);

    attribution->rest = attribution->prediction.score - attribution->baseline - attribution->user -
                        attribution->item;
    for (size_t a = 0; a < model->aspects; a++)
        attribution->rest -= attribution->shares[a].contribution;
    return attribution;
}

double model_score_without(const Model *model, const Pair *pair, const uint16_t *aspects,
                           size_t count)
{
    return model->method->score_without(model, pair, aspects, count);
}
