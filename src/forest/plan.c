/* Each tree is walked depth first, which finds the repeated players. Time and memory are linear in
 * the splits. */
#include "forest/plan.h"

#include "base/memory.h"
#include "forest/quadrature.h"
#include "forest/trees.h"

enum { BATCH_STEPS = 2048 }; /* A batch takes no more trees once it has this many. */

typedef struct {
    Plan *plan;
    const Forest *forest;
    const uint32_t *player_of;
    size_t batch_capacity, edge_capacity;

    TreeBatch batch;   /* The one being planned. */
    const Node *nodes; /* Of the tree being planned. */
    PathEdge *above;   /* For each player, its latest edge on the path; an empty range if none. */
} Planner;

/** What planning a node gives. */
typedef struct {
    Child child;
    uint32_t degree;
    double mean; /* Of the leaves. */
} Subtree;

static void planner_clear(Planner *planner)
{
    plan_free(planner->plan);
    g_free(planner->above);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Planner, planner_clear)

void plan_free(Plan *plan)
{
    if (!plan)
        return;
    for (size_t b = 0; b < plan->batch_count; b++)
        g_free(plan->batches[b].schedule);
    g_free(plan->outputs);
    g_free(plan->batches);
    g_free(plan->steps);
    g_free(plan->edges);
    g_free(plan);
}

static KeyRange left_range(const Node *split)
{
    uint32_t order = split->missing_goes_left ? 0 : MISSING_HIGH;
    return (KeyRange){split->column * ORDERS + order, key_of(split->value, order)};
}

/* Returns its number, which is 0 if it is none. */
static uint32_t add_edge(Planner *planner, PathEdge edge)
{
    TreeBatch *batch = &planner->batch;
    if (edge.range.end == INT32_MIN)
        return 0;
    planner->plan->edges[batch->first_edge + batch->edge_count] = edge;
    return batch->edge_count++;
}

/* The path to the node has so many distinct players. */
static Subtree plan_node(Planner *planner, const Node *node, size_t players);

static Subtree plan_split(Planner *planner, const Node *split, size_t players)
{
    Subtree whole = {.child.step = planner->batch.step_count++}, sides[2];
    uint32_t player = planner->player_of ? planner->player_of[split->column] : split->column;
    PathEdge *above = &planner->above[player], before = *above;
    uint32_t edge = add_edge(planner, before);

    const Node *children = &planner->nodes[split->left];
    double share = left_share(planner->nodes, split), shares[] = {share, 1 - share};
    KeyRange ranges[] = {left_range(split), other_side(left_range(split))};
    for (int side = 0; side < 2; side++) {
        *above = (PathEdge){ranges[side], before.share * shares[side], edge};
        sides[side] = plan_node(planner, &children[side], players + !edge);
        whole.mean += shares[side] * sides[side].mean;
    }
    *above = before;

    int first = sides[1].degree > sides[0].degree;
    Subtree left = sides[first], right = sides[!first];
    whole.degree = edge ? NO_DEGREE : MIN(left.degree + 1, NO_DEGREE);
    planner->plan->steps[planner->batch.first_step + whole.child.step] = (Step){
        ranges[first], shares[first], {left.child, right.child}, player, whole.degree, left.degree,
        right.degree,  edge};
    return whole;
}

static Subtree plan_node(Planner *planner, const Node *node, size_t players)
{
    if (node->left)
        return plan_split(planner, node, players);
    size_t pairs = (players + 3) / 4;
    planner->batch.points = MAX(planner->batch.points, 2 * pairs);
    return (Subtree){.child.value = node->value, .mean = node->value};
}

static bool finish_batch(Planner *planner, fire_error **err)
{
    Plan *plan = planner->plan;
    TreeBatch *batch = &planner->batch;
    if (batch->tree_count == 0)
        return true;
    if (!try_reserve(plan->batches, &planner->batch_capacity, plan->batch_count + 1, err))
        return false;

    plan->batches[plan->batch_count++] = *batch;
    plan->most_steps = MAX(plan->most_steps, batch->step_count);
    plan->most_edges = MAX(plan->most_edges, batch->edge_count);
    plan->most_points = MAX(plan->most_points, batch->points);
    *batch = (TreeBatch){.first_step = batch->first_step + batch->step_count,
                         .first_edge = batch->first_edge + batch->edge_count,
                         .edge_count = 1};
    return true;
}

static bool plan_tree(Planner *planner, const Tree *tree, double *bias, fire_error **err)
{
    TreeBatch *batch = &planner->batch;
    size_t splits = tree->size / 2;
    if (!try_reserve(planner->plan->edges, &planner->edge_capacity,
                     batch->first_edge + batch->edge_count + splits, err))
        return false;

    planner->nodes = planner->forest->nodes + tree->first;
    Subtree root = plan_node(planner, planner->nodes, 0);
    *bias += root.mean;
    if (splits)
        batch->roots[batch->tree_count++] = root.child.step;
    bool full = batch->tree_count == BATCH_TREES || batch->step_count >= BATCH_STEPS;
    return !full || finish_batch(planner, err);
}

static bool plan_output(Planner *planner, size_t index, fire_error **err)
{
    const Forest *forest = planner->forest;
    Plan *plan = planner->plan;
    Output *output = &plan->outputs[index];
    *output = (Output){.first_batch = plan->batch_count, .bias = forest->bases[index]};
    for (size_t t = 0; t < forest->tree_count; t++)
        if (forest->trees[t].output == index &&
            !plan_tree(planner, &forest->trees[t], &output->bias, err))
            return false;
    if (!finish_batch(planner, err))
        return false;
    output->batch_count = plan->batch_count - output->first_batch;
    return true;
}

Plan *plan_new(const Forest *forest, const uint32_t *player_of, size_t players, fire_error **err)
{
    Plan *plan = g_new0(Plan, 1);
    g_auto(Planner) planner = {plan, forest, player_of, .batch.edge_count = 1};
    plan->columns = forest->columns;
    plan->players = player_of ? players : forest->columns;
    plan->output_count = forest->outputs;
    plan->outputs = try_new(Output, forest->outputs, err);
    plan->steps = try_new(Step, forest->node_count / 2, err);
    planner.above = try_new(PathEdge, plan->players, err);
    if (!plan->outputs || !plan->steps || !planner.above)
        return NULL;

    for (size_t p = 0; p < plan->players; p++)
        planner.above[p] = (PathEdge){.range.end = INT32_MIN, .share = 1};
    for (size_t o = 0; o < forest->outputs; o++)
        if (!plan_output(&planner, o, err))
            return NULL;
    for (size_t count = 2; count <= plan->most_points; count += 2)
        gauss_legendre(count, plan->rules[count].points, plan->rules[count].weights);
    return g_steal_pointer(&planner.plan);
}
