#include "data/shared_users.h"

#include "base/hash_index.h"
#include "base/progress.h"
#include "base/random.h"

/* People edit a review once or twice. */
enum { MOST_VERSIONS = 4 };

bool is_guest_id(const char *user)
{
    return !user[strspn(user, "0-")] || g_str_equal(user, "-1");
}

typedef struct {
    uint64_t last_text;
    size_t texts;
} Versions;

/* For each user, whether the id is shared. Rows with one review id count once. */
static bool *find_shared(const Reviews *reviews)
{
    bool *shared = g_new0(bool, string_table_count(reviews->users) + 1);
    g_autoptr(HashIndex) pairs = hash_index_new(sizeof(Versions));
    for (size_t r = 0; r < reviews->count; r++) {
        const Review *review = &reviews->rows[r];
        if (review->user == NO_STRING)
            continue;
        bool guest = is_guest_id(string_table_text(reviews->users, review->user));
        if (review->user_is_name && !guest)
            continue;
        Versions *versions =
            hash_index_enter(pairs, hash_number(hash_number(0, review->item), review->user));
        uint64_t text = hash_text(1, review->given_id ? review->given_id : review->text);
        versions->texts += text != versions->last_text;
        versions->last_text = text;
        shared[review->user] |= versions->texts > (guest ? 1 : MOST_VERSIONS);
    }
    return shared;
}

bool shared_users_mark(Reviews *reviews, const fire_options *options)
{
    g_autofree bool *shared = find_shared(reviews);
    const char *example = NULL;
    bool taken_off = false;
    for (size_t r = 0; r < reviews->count; r++) {
        Review *review = &reviews->rows[r];
        if (review->user == NO_STRING || !shared[review->user])
            continue;
        example = string_table_text(reviews->users, review->user);
        review->user_is_name = !is_guest_id(example);
        review->user = review->user_is_name ? review->user : NO_STRING;
        taken_off |= !review->user_is_name;
    }
    if (example)
        progress_warn(options,
                      "the user \"%s\" has several different reviews of one item, and so is taken "
                      "for several people; all are kept",
                      example);
    return taken_off;
}
