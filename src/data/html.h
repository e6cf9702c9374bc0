/* Takes out the HTML that is left in a review. It makes text readable, not safe for a page. */
#pragma once

#include <glib.h>

/** Removes HTML's own tags, with a line break where they made one, and spells out entities.
 *  "<3" and "a <b and c> d" are left alone. `text` is UTF-8, and stays so. */
void html_strip(GString *text);
