/* Chooses what links the person to the item. */
#pragma once

#include "write/plan.h"

Opening choose_opening(const Explanation *explanation);
