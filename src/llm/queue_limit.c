#include "llm/queue_limit.h"

#include "llm/cache_json.h"

#include <math.h>

static const char QUEUE_LIMIT[] = "queue limit of";

bool queue_limit_load(const Llm *llm, double *limit, fire_error **err)
{
    g_autoptr(json_t) saved = NULL;
    if (!cache_load(&llm->cache, QUEUE_LIMIT, llm->model_at_server, &saved, err))
        return false;
    double tokens = json_number_at(saved, "tokens");
    *limit = tokens > 0 ? tokens : INFINITY;
    return true;
}

static bool save(const Llm *llm, double limit, fire_error **err)
{
    g_autoptr(json_t) record = json_pack("{sf}", "tokens", limit);
    return cache_save(&llm->cache, QUEUE_LIMIT, llm->model_at_server, record, err);
}

bool queue_limit_lower(const Llm *llm, double queued, fire_error **err)
{
    double limit;
    return queue_limit_load(llm, &limit, err) && save(llm, fmin(limit, queued / 2), err);
}

bool queue_limit_forget(const Llm *llm, fire_error **err)
{
    double limit;
    return queue_limit_load(llm, &limit, err) && (isinf(limit) || save(llm, 0, err));
}
