#include "fire.h"

const char *fire_version(void)
{
    return FIRE_VERSION;
}
