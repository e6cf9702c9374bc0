#include "data/roles.h"

static const struct {
    const char *name;
    Option option;
} roles[ROLES] = {
    {"user", OPT_USER_COLUMN},     {"item", OPT_ITEM_COLUMN},
    {"rating", OPT_RATING_COLUMN}, {"text", OPT_TEXT_COLUMN},
    {"title", OPT_TITLE_COLUMN},   {"pros", OPT_PROS_COLUMN},
    {"cons", OPT_CONS_COLUMN},     {"item_name", OPT_ITEM_NAME_COLUMN},
    {"time", OPT_TIME_COLUMN},     {"split", OPT_SPLIT_COLUMN},
    {"id", OPT_ID_COLUMN},
};

const char *role_name(Role role)
{
    return roles[role].name;
}

Option role_option(Role role)
{
    return roles[role].option;
}

const char *role_flag(Role role)
{
    return option_specs[roles[role].option].name;
}
