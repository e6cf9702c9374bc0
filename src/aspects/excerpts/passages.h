/* The parts of a sentence that could be quoted without misrepresenting it. */
#pragma once

#include "text/words.h"

/** An array of WordRange: runs of clauses, of 4 to 22 words each. The sentence is tagged. */
GArray *passages_of(const Words *sentence);

/** "Sturdy and light" has none. */
bool passage_has_verb(WordRange passage);

/** As bytes of the sentence. */
static inline Span passage_span(WordRange passage)
{
    return (Span){passage.first->start, passage.end[-1].end};
}
