/* Says things in varied words, from rules in a text file and a set of facts.
 *
 *     [greeting]                    A rule. Each line below it is one way to say it.
 *     <Hello|Welcome>, {name}       One of the choices; then the fact "name", or else that rule.
 *     {?late}Good evening           Only if that fact is there and not false; {!late} if not.
 *     Regards to {person friend}    The rule "person", looking for facts in "friend" first.
 *     --                            The lines below this are tried only if all above it fail.
 *     Hello
 *
 * A line or a choice fails if it needs something that is missing, and another is tried. A fact that
 * has choices gives one of them. Facts are copied as they are, never read as rules. */
#pragma once

#include "base/random.h"
#include "text/facts.h"

typedef struct Templates Templates;

/** `text` is ours, so a mistake in it is an assertion. Threads may share the result. */
Templates *templates_new(const char *text);
void templates_free(Templates *templates);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Templates, templates_free)

/** Appends to `out`. Returns false, leaving it as it was, if no line of the rule fits the facts. */
bool templates_say(const Templates *templates, const char *rule, const Facts *facts, Random *random,
                   GString *out);
