/* The SHAP kernel, as compiled for each instruction set. */
#pragma once

#include "forest/plan.h"

enum { FEW_ROWS = 8 }; /* Fewer are faster one by one. */

/** Writes one output's contributions[players] for each of rows[count][columns], `stride` doubles
 *  apart. The plan has its schedules. Memory grows with `count`. */
typedef void Kernel(const Plan *plan, const Output *output, const float *rows, size_t count,
                    double *contributions, size_t stride);

Kernel kernel_portable, kernel_avx2, kernel_avx512;
