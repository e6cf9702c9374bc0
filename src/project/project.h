/* An open project, as the rest of the library and the program see it. Safe from many threads. */
#pragma once

#include "llm/cache.h"
#include "text/encoder.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fire_project, fire_close)

/** That of --encoder, else the one that the project was fitted with. It loads on first use. */
Encoder *project_encoder(fire_project *project);

/** As saved_options_apply, from the last fit. */
bool project_apply_saved_options(fire_project *project, fire_options *options, OptionUse use,
                                 fire_error **err);

/** The project's saved LLM answers. In a read-only project it saves nothing more. */
const LlmCache *project_llm_cache(fire_project *project);
