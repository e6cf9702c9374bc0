/* A judgement in words, as a mention has them. */
#pragma once

#include "extract/builtin/judgement.h"

/** Each replaces the contents of `phrase`. */
typedef void PhraseFn(const Judgement *judgement, GString *phrase);

PhraseFn phrase_topic; /* "walls", "noise" */
PhraseFn phrase_need;  /* "a comfortable bed", "good service" */
PhraseFn
    phrase_feature; /* "thin walls", "lack of parking"; empty if the review has no such words */
