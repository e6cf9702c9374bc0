/* Saves a fit's events and catalog. */
#pragma once

#include "fit/draft.h"

/** Writes the events beside those that count, with profiles for whoever has none by now. */
bool draft_put_events(Draft *draft, fire_error **err);

/** Makes them and the catalog count. Needs the fit's last transaction. */
bool draft_switch_events(Draft *draft, fire_error **err);
