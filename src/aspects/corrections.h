/* People's corrections of the aspects. Aspects are found anew by each fit, so a correction holds
 * the phrases of its aspect, and follows them. docs/format.md gives its JSON. */
#pragma once

#include "aspects/aspects.h"
#include "extract/mentions.h"

/** The aspect with this name, in any case, or NO_ASPECT. */
uint16_t aspect_named(const Aspects *aspects, const char *name);

/** Gives an aspect a name that no other has: one of its phrases, or else its number. */
void aspect_rename_freely(Aspects *aspects, size_t aspect);

/** How a correction refers to an aspect. */
json_t *correction_subject(const Aspects *aspects, size_t aspect);

/** Says that in this generation the correction is about that aspect, or about NO_ASPECT. */
void correction_place(json_t *correction, int64_t generation, uint16_t aspect);

/** Places each correction on the aspect that now has most of its phrases' training mentions.
 *  `merges` is what corrections_merge was given, which says how the merges fared. */
void corrections_place_all(json_t *corrections, const json_t *merges, int64_t generation,
                           const Aspects *aspects, const Reviews *reviews,
                           const Mentions *mentions);

bool correction_is_applied(const json_t *correction);

/** Renames, hides and shows the aspects where the corrections were placed. The model is not
 *  affected, so these take effect at once. */
void corrections_apply(const json_t *corrections, int64_t generation, Aspects *aspects);

/** Carries out the merges, before training, and notes in each whether it could be. Gives an array:
 *  for each old aspect, its new number. */
json_t *corrections_merge(json_t *corrections, Aspects *aspects, const Reviews *reviews,
                          Mentions *mentions);
