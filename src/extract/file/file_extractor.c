/* Mentions that were found elsewhere: --mentions. The tagger reads the reviews that are added to
 * the project, of which the files may know nothing. */
#include "base/random.h"
#include "extract/builtin/builtin.h"
#include "extract/builtin/review_mentions.h"
#include "extract/file/mention_table.h"

static char *key(const ExtractorInput *input, fire_error **err)
{
    if (options_given(input->options, OPT_EXTRACTOR))
        return fail_null(err, FIRE_BAD_INPUT, "give --mentions or --extractor, not both");
    g_autofree char *tagger = builtin_extractor.key(input, err);
    uint64_t hash = 0;
    for (const char *const *path = options_list(input->options, OPT_MENTIONS); *path; path++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GMappedFile) file = g_mapped_file_new(*path, false, &error);
        if (!file)
            return fail_null(err, FIRE_BAD_INPUT, "--mentions: %s", error->message);
        hash = hash_bytes(hash, g_mapped_file_get_contents(file), g_mapped_file_get_length(file));
    }
    return g_strdup_printf("%" G_GUINT64_FORMAT " %s", hash, tagger);
}

static bool add_review(const Tagger *tagger, const Review *review, const Mentions *given,
                       size_t row, Mentions *all, fire_error **err)
{
    if (review->live && review->part != PART_NONE && given->first[row] == given->first[row + 1])
        return review_mentions_add(tagger, review, all, err) && mentions_end_review(all, err);
    return mentions_copy_review(all, given, row, err);
}

static void *learn(const ExtractorInput *input, Mentions **mentions, fire_error **err)
{
    const Reviews *reviews = input->reviews;
    g_autoptr(Mentions) given = mention_table_read(options_list(input->options, OPT_MENTIONS),
                                                   reviews, input->options, err);
    if (!given)
        return NULL;
    g_autoptr(Tagger) tagger = tagger_new();
    g_autoptr(Mentions) all = mentions_new();
    for (size_t r = 0; r < reviews->count; r++)
        if (!add_review(tagger, &reviews->rows[r], given, r, all, err))
            return NULL;
    *mentions = g_steal_pointer(&all);
    return g_steal_pointer(&tagger);
}

const Extractor file_extractor = {
    "file",       key, learn, true, builtin_save, builtin_load, (GDestroyNotify)tagger_free,
    builtin_label};
