#include "base/random.h"

#include <glib.h>
#include <math.h>
#include <string.h>

uint64_t random_next(Random *random)
{
    uint64_t z = random->state += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
}

size_t random_below(Random *random, size_t bound)
{
    return (size_t)(((unsigned __int128)random_next(random) * bound) >> 64);
}

double random_uniform(Random *random)
{
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

/* Box and Muller's transform. */
double random_normal(Random *random)
{
    double radius = sqrt(-2 * log(1 - random_uniform(random)));
    return radius * cos(2 * M_PI * random_uniform(random));
}

void random_shuffle(Random *random, uint32_t *values, size_t count)
{
    for (size_t left = count; left > 1; left--) {
        size_t chosen = random_below(random, left);
        uint32_t value = values[chosen];
        values[chosen] = values[left - 1];
        values[left - 1] = value;
    }
}

uint64_t hash_number(uint64_t seed, uint64_t number)
{
    Random mixer = {random_next(&(Random){seed}) ^ number};
    return random_next(&mixer);
}

static uint64_t little_endian(const uint8_t *bytes, size_t length)
{
    uint64_t number = 0;
    memcpy(&number, bytes, length);
    return GUINT64_FROM_LE(number);
}

/* The same, of 1 to 7 bytes. Reads that overlap spare a loop whose end could not be foreseen. */
static uint64_t little_endian_tail(const uint8_t *bytes, size_t length)
{
    if (length >= 4)
        return little_endian(bytes, 4) | little_endian(bytes + length - 4, 4) << 8 * (length - 4);
    size_t middle = length / 2, last = length - 1;
    return bytes[0] | (uint64_t)bytes[middle] << 8 * middle | (uint64_t)bytes[last] << 8 * last;
}

uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t length)
{
    uint64_t hash = hash_number(seed, length);
    const uint8_t *at = bytes;
    for (; length >= sizeof hash; at += sizeof hash, length -= sizeof hash)
        hash = random_next(&(Random){hash ^ little_endian(at, sizeof hash)});
    return length ? random_next(&(Random){hash ^ little_endian_tail(at, length)}) : hash;
}

uint64_t hash_text(uint64_t seed, const char *text)
{
    return hash_bytes(seed, text, text ? strlen(text) : 0);
}
