/* All that a profile says, as an array with an object for each aspect, the most mentioned first. */
#pragma once

#include "explain/explainer.h"

json_t *summarise_item(const Explainer *explainer, const Profile *item, fire_error **err);
json_t *summarise_user(const Explainer *explainer, const Profile *user, fire_error **err);
