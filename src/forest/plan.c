/* Each batch is drafted depth first, which finds the repeated players, and then sorted into runs.
 * Time and memory are linear in the splits. */
#include "forest/plan.h"

#include "base/memory.h"
#include "forest/quadrature.h"
#include "forest/trees.h"

enum {
    BATCH_STEPS = 1024, /* A batch takes no more trees once it has this many. */
    RANKS = (MAX_TREE_DEPTH + 1) * KINDS,
};

typedef struct {
    Step step;
    uint32_t rank;  /* What the steps are sorted by. */
    uint32_t place; /* Where that puts it. */
} Draft;

typedef struct {
    Plan *plan;
    const Forest *forest;
    const uint32_t *player_of;
    size_t batch_count, edge_count;
    size_t batch_capacity, run_capacity, edge_capacity, draft_capacity;

    TreeBatch batch; /* The one being drafted. */
    Draft *drafts;
    const Node *nodes; /* Of the tree being drafted. */
    PathEdge *above;   /* For each player, its latest edge on the path; an empty range if none. */
} Planner;

/** How a walk came to a node. */
typedef struct {
    uint32_t depth, players;
    double offset; /* What its leaves are stored less of. */
} Path;

static void planner_clear(Planner *planner)
{
    plan_free(planner->plan);
    g_free(planner->drafts);
    g_free(planner->above);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Planner, planner_clear)

void plan_free(Plan *plan)
{
    if (!plan)
        return;
    g_free(plan->outputs);
    g_free(plan->batches);
    g_free(plan->runs);
    g_free(plan->steps);
    g_free(plan->edges);
    g_free(plan);
}

static KeyRange range_of(const Node *split, bool right)
{
    uint32_t ends[] = {!split->missing_goes_left, key_of(split->value)};
    uint32_t start = ends[right], end = ends[!right], offset = 1U << 31;
    return (KeyRange){split->column, start + offset, (int32_t)(end - start + offset)};
}

static double draft_node(Planner *planner, const Node *node, Path path, Child *child);

/* Returns the mean of its leaves. */
static double draft_split(Planner *planner, const Node *split, Path path, Draft *draft)
{
    const Node *children = &planner->nodes[split->left];
    bool swapped = !children[0].left && children[1].left;
    Shape shape = !children[0].left + !children[1].left;
    double share = left_share(planner->nodes, split), shares[] = {share, 1 - share};

    Step *step = &draft->step;
    *step = (Step){.range = range_of(split, swapped), .share = shares[swapped]};
    step->player = planner->player_of ? planner->player_of[split->column] : split->column;
    PathEdge *above = &planner->above[step->player], before = *above;
    bool repeated = before.range.length != INT32_MIN;
    if (repeated)
        planner->plan->edges[step->edge = planner->edge_count++] = before;
    step->kind = 2 * shape + repeated;
    draft->rank = (shape == TWO_LEAVES ? MAX_TREE_DEPTH : path.depth) * KINDS + step->kind;

    double mean = 0;
    for (int side = 0; side < 2; side++) {
        *above = (PathEdge){range_of(split, side), before.share * shares[side], step->edge};
        bool left = side == swapped;
        Path below = {path.depth + 1, path.players + !repeated,
                      left && shape != NO_LEAF ? children[!side].value : path.offset};
        mean += shares[side] *
                draft_node(planner, &children[side], below, left ? &step->left : &step->right);
    }
    *above = before;
    return mean;
}

static double draft_node(Planner *planner, const Node *node, Path path, Child *child)
{
    TreeBatch *batch = &planner->batch;
    if (!node->left) {
        batch->points = MAX(batch->points, (path.players + 1) / 2);
        child->value = node->value - path.offset;
        return node->value;
    }
    child->step = batch->step_count++;
    return draft_split(planner, node, path, &planner->drafts[child->step]);
}

/* A counting sort, whose buckets are the runs. */
static void place_drafts(Planner *planner)
{
    TreeBatch *batch = &planner->batch;
    uint32_t places[RANKS] = {0}, placed = 0;
    for (size_t d = 0; d < batch->step_count; d++)
        places[planner->drafts[d].rank]++;
    for (size_t rank = 0; rank < RANKS; rank++) {
        uint32_t size = places[rank];
        if (size)
            planner->plan->runs[batch->first_run + batch->run_count++] = (Run){rank % KINDS, size};
        places[rank] = placed;
        placed += size;
    }
    for (size_t d = 0; d < batch->step_count; d++)
        planner->drafts[d].place = places[planner->drafts[d].rank]++;
}

static void copy_drafts(Planner *planner)
{
    TreeBatch *batch = &planner->batch;
    const Draft *drafts = planner->drafts;
    for (size_t d = 0; d < batch->step_count; d++) {
        Step step = drafts[d].step;
        if (step.kind / 2 != TWO_LEAVES)
            step.left.step = drafts[step.left.step].place;
        if (step.kind / 2 == NO_LEAF)
            step.right.step = drafts[step.right.step].place;
        planner->plan->steps[batch->first_step + drafts[d].place] = step;
    }
    for (size_t t = 0; t < batch->tree_count; t++)
        batch->roots[t] = drafts[batch->roots[t]].place;
}

static bool finish_batch(Planner *planner, fire_error **err)
{
    Plan *plan = planner->plan;
    TreeBatch *batch = &planner->batch;
    if (batch->tree_count == 0)
        return true;
    if (!try_reserve(plan->batches, &planner->batch_capacity, planner->batch_count + 1, err) ||
        !try_reserve(plan->runs, &planner->run_capacity, batch->first_run + RANKS, err))
        return false;

    place_drafts(planner);
    copy_drafts(planner);
    plan->batches[planner->batch_count++] = *batch;
    plan->most_steps = MAX(plan->most_steps, batch->step_count);
    plan->most_points = MAX(plan->most_points, batch->points);
    *batch = (TreeBatch){.first_step = batch->first_step + batch->step_count,
                         .first_run = batch->first_run + batch->run_count};
    return true;
}

static bool plan_tree(Planner *planner, const Tree *tree, double *bias, fire_error **err)
{
    TreeBatch *batch = &planner->batch;
    size_t splits = tree->size / 2;
    if (!try_reserve(planner->drafts, &planner->draft_capacity, batch->step_count + splits, err) ||
        !try_reserve(planner->plan->edges, &planner->edge_capacity, planner->edge_count + splits,
                     err))
        return false;

    Child root;
    planner->nodes = planner->forest->nodes + tree->first;
    *bias += draft_node(planner, planner->nodes, (Path){0}, &root);
    if (splits)
        batch->roots[batch->tree_count++] = root.step;
    bool full = batch->tree_count == BATCH_TREES || batch->step_count >= BATCH_STEPS;
    return !full || finish_batch(planner, err);
}

static bool plan_output(Planner *planner, size_t index, fire_error **err)
{
    const Forest *forest = planner->forest;
    Output *output = &planner->plan->outputs[index];
    *output = (Output){.first_batch = planner->batch_count, .bias = forest->bases[index]};
    for (size_t t = 0; t < forest->tree_count; t++)
        if (forest->trees[t].output == index &&
            !plan_tree(planner, &forest->trees[t], &output->bias, err))
            return false;
    if (!finish_batch(planner, err))
        return false;
    output->batch_count = planner->batch_count - output->first_batch;
    return true;
}

static void make_rules(Plan *plan)
{
    for (size_t count = 1; count <= plan->most_points; count++) {
        Quadrature *rule = &plan->rules[count];
        gauss_legendre(count, rule->points, rule->weights);
        for (size_t q = count; q < MAX_POINTS; q++)
            rule->points[q] = 0.5F;
    }
}

Plan *plan_new(const Forest *forest, const uint32_t *player_of, size_t players, fire_error **err)
{
    Plan *plan = g_new0(Plan, 1);
    g_auto(Planner) planner = {plan, forest, player_of, .edge_count = 1};
    plan->columns = forest->columns;
    plan->players = player_of ? players : forest->columns;
    plan->output_count = forest->outputs;
    plan->outputs = try_new(Output, forest->outputs, err);
    plan->steps = try_new(Step, forest->node_count / 2, err);
    planner.above = try_new(PathEdge, plan->players, err);
    if (!plan->outputs || !plan->steps || !planner.above)
        return NULL;

    for (size_t p = 0; p < plan->players; p++)
        planner.above[p] = (PathEdge){.range.length = INT32_MIN, .share = 1};
    for (size_t o = 0; o < forest->outputs; o++)
        if (!plan_output(&planner, o, err))
            return NULL;
    make_rules(plan);
    return g_steal_pointer(&planner.plan);
}
