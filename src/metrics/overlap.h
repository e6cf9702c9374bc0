/* BLEU and ROUGE as PETER's code defines them (Li, Zhang and Chen, 2021), so that our figures can
 * stand beside that literature's. All are times 100. */
#pragma once

typedef struct {
    double precision, recall, f1;
} Rouge;

typedef struct {
    double bleu1, bleu4;
    Rouge rouge1, rouge2, rougeL;
} Overlap;

enum { BLEU_ORDERS = 4 };

/** Sums over pairs, from which every measure follows. Start from {0}. */
typedef struct {
    double pairs, output_words, reference_words;
    double matched[BLEU_ORDERS], offered[BLEU_ORDERS];
    Rouge rouge1, rouge2, rougeL;
} OverlapSums;

/** Both are valid UTF-8. */
OverlapSums overlap_of_pair(const char *output, const char *reference);
void overlap_add(OverlapSums *sums, const OverlapSums *more);

/** There is at least one pair. */
Overlap overlap_measure(const OverlapSums *sums);
