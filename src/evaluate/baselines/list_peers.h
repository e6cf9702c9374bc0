/* The simple recommenders that lists are compared with: popularity, item kNN and EASE. */
#pragma once

#include "base/options.h"
#include "evaluate/list_task.h"

enum { LIST_PEERS = 3 };

typedef struct {
    const char *name;
    json_t *setting; /* The one that did best on the validation rows. */
    JudgedList *lists;
} PeerLists;

typedef struct {
    PeerLists of[LIST_PEERS];
} AllPeerLists;

void all_peer_lists_clear(AllPeerLists *peers);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AllPeerLists, all_peer_lists_clear)

/** Tunes each peer for NDCG on one task, and fits it anew for the other. */
bool list_peers_run(const ListTask *tuning, const ListTask *test, const fire_options *options,
                    AllPeerLists *peers, fire_error **err);
