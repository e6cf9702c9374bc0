#include "fit/draft.h"

#include "base/progress.h"

/* Few enough that a waiting writer gets its turn within a second. */
enum { BATCH_ROWS = 25000 };

bool draft_put_in_batches(Draft *draft, const char *stage, size_t count, PutFn *put, void *context,
                          fire_error **err)
{
    for (size_t first = 0; first < count; first += BATCH_ROWS) {
        if (!progress_report(draft->fit->options, stage, first, count, err))
            return false;
        g_autoptr(Transaction) transaction = store_write(draft->ref.store, &draft->head, err);
        if (!transaction)
            return false;
        for (size_t row = first; row < MIN(first + BATCH_ROWS, count); row++)
            if (!put(draft, context, row, err))
                return false;
        if (!transaction_commit_batch(transaction, err))
            return false;
    }
    return true;
}
