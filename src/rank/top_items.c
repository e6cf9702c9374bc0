#include "rank/top_items.h"

static bool is_worse(ScoredItem a, ScoredItem b)
{
    return a.score < b.score || (a.score == b.score && a.item > b.item);
}

/* The worst is at the root, which `item` replaces. */
static void sift_down(ScoredItem *rows, size_t count, ScoredItem item)
{
    size_t place = 0;
    for (size_t child = 1; child < count; place = child, child = 2 * place + 1) {
        child += child + 1 < count && is_worse(rows[child + 1], rows[child]);
        if (!is_worse(rows[child], item))
            break;
        rows[place] = rows[child];
    }
    rows[place] = item;
}

void top_items_insert(TopItems *top, ScoredItem item)
{
    if (top->count == top->most) {
        if (top->most && is_worse(top->rows[0], item))
            sift_down(top->rows, top->count, item);
        return;
    }
    size_t place = top->count++;
    for (; place > 0 && is_worse(item, top->rows[(place - 1) / 2]); place = (place - 1) / 2)
        top->rows[place] = top->rows[(place - 1) / 2];
    top->rows[place] = item;
}

void top_items_sort(TopItems *top)
{
    for (size_t left = top->count; left > 1; left--) {
        ScoredItem worst = top->rows[0];
        sift_down(top->rows, left - 1, top->rows[left - 1]);
        top->rows[left - 1] = worst;
    }
}
