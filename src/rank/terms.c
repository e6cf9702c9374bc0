#include "rank/terms.h"

void choice_score_free(ChoiceScore *score)
{
    if (!score)
        return;
    g_free(score->terms);
    g_clear_pointer(&score->texts, g_string_chunk_free);
    g_free(score);
}

const char *term_kind_name(TermKind kind)
{
    static const char *const names[] = {
        [TERM_TOGETHER] = "together", [TERM_TRAIT] = "trait",   [TERM_POPULAR] = "popular",
        [TERM_TRENDING] = "trending", [TERM_RATING] = "rating", [TERM_NEED] = "need"};
    return names[kind];
}
