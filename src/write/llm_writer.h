/* The LLM's sentence for an explanation. */
#pragma once

#include "aspects/aspects.h"
#include "llm/llm.h"
#include "text/encoder.h"

/** Rewrites the text of each of these explanations. The model sees their plans, and no id or name.
 *
 *  Under the linked method a sentence must pass the check of faithful.h; after one failed retry the
 *  explanation keeps the grammar's. The paper's method, known by the sides of `aspects`, has the
 *  paper's prompt and no check. */
bool llm_write_sentences(Llm *llm, const GPtrArray *explanations, const Aspects *aspects,
                         Encoder *encoder, fire_error **err);
