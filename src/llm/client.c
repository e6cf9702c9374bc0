#include "llm/client.h"

#include "base/progress.h"
#include "llm/cache_json.h"
#include "llm/quirks.h"

static const char QUIRKS[] = "quirks of";

bool client_load_quirks(Llm *llm, fire_error **err)
{
    g_autoptr(json_t) saved = NULL;
    if (!cache_load(&llm->cache, QUIRKS, llm->model_at_server, &saved, err))
        return false;
    llm->quirks |= (unsigned)json_integer_value(json_object_get(saved, "quirks"));
    llm->has_replied |= json_flag_at(saved, "replied");
    return true;
}

bool client_keep_quirks(Llm *llm, unsigned quirks, bool replied, fire_error **err)
{
    unsigned news = quirks & ~llm->quirks;
    if (!news && (llm->has_replied || !replied))
        return true;

    const char *model = options_text(llm->options, OPT_LLM);
    if (news & QUIRK_NO_REASONING)
        progress_warn(llm->options,
                      "%s thought past its limit, so it is now asked not to think; "
                      "--llm-effort overrides that",
                      model);
    else if (news & QUIRK_REASONS)
        progress_warn(llm->options,
                      "%s thinks before it answers, which is billed as output; "
                      "--llm-effort none or low saves time and money",
                      model);

    llm->quirks |= quirks;
    llm->has_replied |= replied;
    g_autoptr(json_t) record =
        json_pack("{si sb}", "quirks", (int)llm->quirks, "replied", llm->has_replied);
    return cache_save(&llm->cache, QUIRKS, llm->model_at_server, record, err);
}
