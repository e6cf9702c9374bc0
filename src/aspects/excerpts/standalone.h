/* What must never be quoted, however well the grader thinks of it. */
#pragma once

#include "aspects/excerpts/passages.h"
#include "aspects/traits/forms.h"
#include "aspects/traits/opinions.h"

/** It is cleanly typed, names no person or rival, does not swear and leans on no other sentence. */
bool passage_stands_alone(FormContext forms, const OpinionContext *item, const Words *sentence,
                          WordRange passage);
