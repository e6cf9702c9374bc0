/* Shares the work among threads. The method is in kernel_steps.h. */
#include "forest/shap.h"

#include "base/parallel.h"
#include "base/simd.h"
#include "forest/kernel.h"
#include "forest/schedule.h"

/* The more rows go together, the less each pays for moving between splits. But each column takes
 * room for all of them. */
enum { NARROW_BLOCK = 32, MANY_COLUMNS = 2000 };
enum { AVX2_LANES = 8 };

struct Shap {
    Plan *plan;
    Kernel *row_kernel, *block_kernel;
    size_t block;
};

typedef struct {
    const Shap *shap;
    const float *rows;
    size_t count;
    double *contributions;
} ShapWork;

/* One row's points fill the lanes, and empty lanes would only double its loads and stores. */
static Simd simd_for_row(const Plan *plan)
{
    return plan->most_points <= AVX2_LANES ? MIN(simd_best(), SIMD_AVX2) : simd_best();
}

Shap *shap_new(const Forest *forest, const uint32_t *player_of, size_t players, fire_error **err)
{
    static Kernel *const kernels[] = {kernel_portable, kernel_avx2, kernel_avx512};
    g_autoptr(Plan) plan = plan_new(forest, player_of, players, err);
    if (!plan || !schedule_batches(plan, err))
        return NULL;
    size_t block = plan->columns > MANY_COLUMNS ? NARROW_BLOCK : SHAP_BLOCK;
    Simd row = simd_for_row(plan);
    Shap shap = {g_steal_pointer(&plan), kernels[row], kernels[simd_best()], block};
    return g_memdup2(&shap, sizeof shap);
}

void shap_free(Shap *shap)
{
    if (shap)
        plan_free(shap->plan);
    g_free(shap);
}

static void explain(const Shap *shap, size_t output, const float *rows, size_t count,
                    double *contributions, size_t stride)
{
    const Plan *plan = shap->plan;
    Kernel *kernel = count < FEW_ROWS ? shap->row_kernel : shap->block_kernel;
    kernel(plan, &plan->outputs[output], rows, count, contributions, stride);
    for (size_t r = 0; r < count; r++)
        contributions[r * stride + plan->players] = plan->outputs[output].bias;
}

/* A task is one output for one block of rows. */
static void run_tasks(void *context, size_t begin, size_t end, int worker G_GNUC_UNUSED)
{
    const ShapWork *work = context;
    const Plan *plan = work->shap->plan;
    size_t block = work->shap->block, blocks = parallel_chunks(work->count, block);
    size_t length = plan->players + 1, stride = plan->output_count * length;
    for (size_t task = begin; task < end; task++) {
        size_t output = task / blocks, row = task % blocks * block;
        explain(work->shap, output, work->rows + row * plan->columns, MIN(block, work->count - row),
                work->contributions + row * stride + output * length, stride);
    }
}

void shap_explain(const Shap *shap, const float *rows, size_t count, int threads,
                  double *contributions)
{
    ShapWork work = {shap, rows, count};
    work.contributions = contributions;
    size_t tasks = parallel_chunks(count, shap->block) * shap->plan->output_count;
    parallel_for(threads, tasks, 1, run_tasks, &work);
}

void shap_explain_output(const Shap *shap, const float *row, size_t output, double *contributions)
{
    explain(shap, output, row, 1, contributions, 0);
}
