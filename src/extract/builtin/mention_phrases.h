/* A judgement in words, as a mention has them. Each call replaces the contents of `phrase`, and
 * leaves it empty where the review gave no words for it. */
#pragma once

#include "extract/builtin/judgements.h"

/** "walls", "noise" */
void wording_topic(const Words *words, const Judgement *judgement, GString *phrase);

/** "a comfortable bed", "good service" */
void wording_need(const Words *words, const Judgement *judgement, GString *phrase);

/** "thin walls", "lack of parking" */
void wording_feature(const Words *words, const Judgement *judgement, GString *phrase);
