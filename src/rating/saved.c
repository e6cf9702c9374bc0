/* A model as a project keeps it. Later versions must go on reading these keys. */
#include "base/limits.h"
#include "rating/method.h"

static json_t *facet_to_json(const AspectParams *params)
{
    return json_pack("{sf sf sf si sb sf s[ff]}", "share", params->stats.share, "tone",
                     params->stats.tone, "praise", params->stats.praise, "side", (int)params->side,
                     "used", params->used, "alpha", params->alpha, "usual", params->usual[0],
                     params->usual[1]);
}

static bool facet_from_json(AspectParams *params, json_t *json)
{
    int side = 0;
    int used = 0;
    int status =
        json_unpack(json, "{sF sF sF si sb sF s[FF]}", "share", &params->stats.share, "tone",
                    &params->stats.tone, "praise", &params->stats.praise, "side", &side, "used",
                    &used, "alpha", &params->alpha, "usual", &params->usual[0], &params->usual[1]);
    params->side = (Side)side;
    params->used = used;
    return status == 0;
}

static json_t *terms_to_json(const LinkedParams *terms)
{
    const Calibration *c = &terms->calibration;
    return json_pack("{s[ff] sf sf sf s[ff] sf s[ff]}", "shrinkage", terms->shrinkage[OWNER_USER],
                     terms->shrinkage[OWNER_ITEM], "kappa", terms->kappa, "beta", terms->beta,
                     "gamma", terms->gamma, "cuts", c->neutral_from, c->positive_from, "slope",
                     c->slope, "thresholds", c->thresholds[0], c->thresholds[1]);
}

static bool terms_from_json(LinkedParams *terms, json_t *json)
{
    Calibration *c = &terms->calibration;
    return json_unpack(json, "{s[FF] sF sF sF s[FF] sF s[FF]}", "shrinkage",
                       &terms->shrinkage[OWNER_USER], &terms->shrinkage[OWNER_ITEM], "kappa",
                       &terms->kappa, "beta", &terms->beta, "gamma", &terms->gamma, "cuts",
                       &c->neutral_from, &c->positive_from, "slope", &c->slope, "thresholds",
                       &c->thresholds[0], &c->thresholds[1]) == 0;
}

static json_t *classes_to_json(const Classes *c)
{
    return json_pack("{s[fff] s[fff]}", "weights", c->weight[0], c->weight[1], c->weight[2],
                     "stars", c->stars[0], c->stars[1], c->stars[2]);
}

static bool classes_from_json(Classes *c, json_t *json)
{
    return json_unpack(json, "{s[FFF] s[FFF]}", "weights", &c->weight[0], &c->weight[1],
                       &c->weight[2], "stars", &c->stars[0], &c->stars[1], &c->stars[2]) == 0;
}

json_t *model_to_json(const Model *model)
{
    json_t *params = json_array();
    for (size_t a = 0; a < model->aspects; a++)
        json_array_append_new(params, facet_to_json(&model->params[a]));
    return json_pack("{ss sf so* sI so so so}", "method", model->method->capabilities.name, "mean",
                     model->mean, "unrated", model->unrated ? json_true() : NULL, "fingerprint",
                     (json_int_t)(uint32_t)model->fingerprint, "aspects", params, "terms",
                     terms_to_json(&model->terms), "classes", classes_to_json(&model->classes));
}

GBytes *model_forest_bytes(const Model *model)
{
    return forest_to_bytes(model->forest);
}

static Model *model_from_json(const json_t *json)
{
    const Method *method = method_named(json_text_at(json, "method"));
    const json_t *params = json_object_get(json, "aspects");
    if (!method || !json_is_array(params) || json_array_size(params) > (size_t)2 * MAX_ASPECTS)
        return NULL;

    g_autoptr(Model) model = model_new(method, json_array_size(params));
    model->mean = json_number_at(json, "mean");
    model->unrated = json_flag_at(json, "unrated");
    model->fingerprint = (uint64_t)json_integer_value(json_object_get(json, "fingerprint"));
    for (size_t a = 0; a < model->aspects; a++)
        if (!facet_from_json(&model->params[a], json_array_get(params, a)))
            return NULL;
    if (!terms_from_json(&model->terms, json_object_get(json, "terms")) ||
        !classes_from_json(&model->classes, json_object_get(json, "classes")))
        return NULL;
    return g_steal_pointer(&model);
}

Model *model_load(const json_t *json, GBytes *forest, fire_error **err)
{
    g_autoptr(Model) model = model_from_json(json);
    if (!model)
        return fail_null(err, FIRE_BAD_INPUT, "the model is damaged");
    Forest *trees = forest_from_bytes(forest, err);
    return trees && model_set_forest(model, trees, err) ? g_steal_pointer(&model) : NULL;
}
