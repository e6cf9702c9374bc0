#include "extract/extractor.h"

static const Extractor *const extractors[] = {&builtin_extractor, &llm_extractor, &file_extractor};

const Extractor *extractor_named(const char *name, fire_error **err)
{
    for (size_t e = 0; e < G_N_ELEMENTS(extractors); e++)
        if (g_strcmp0(extractors[e]->name, name) == 0)
            return extractors[e];
    return fail_null(err, FIRE_BAD_INPUT, "the project names an extractor that this release lacks");
}

const Extractor *extractor_chosen(const fire_options *options)
{
    if (options_given(options, OPT_MENTIONS))
        return &file_extractor;
    if (options_given(options, OPT_EXTRACTOR))
        return extractor_named(options_text(options, OPT_EXTRACTOR), NULL);
    return options_given(options, OPT_LLM) ? &llm_extractor : &builtin_extractor;
}

bool extractor_is_given(const fire_options *options)
{
    return options_given(options, OPT_MENTIONS) || options_given(options, OPT_EXTRACTOR);
}
