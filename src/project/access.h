/* One call's use of an open project: a connection from its pool, in a transaction. */
#pragma once

#include "project/generation.h"
#include "project/item_index.h"
#include "project/items.h"
#include "project/project.h"
#include "project/read_cache.h"
#include "project/shared_catalog.h"

typedef struct RankerCache RankerCache;

typedef struct {
    fire_project *project;
    Store *store;
    Transaction *transaction;
    Head head;
    Generation *generation; /* The live one, once access_load has been called. */
    bool writing;
} Access;

Access *access_read(fire_project *project, fire_error **err);

/** The process's writers take turns, each until its access is freed. */
Access *access_write(fire_project *project, fire_error **err);

/** The same, as store_write_in_format. */
Access *access_write_in_format(fire_project *project, fire_error **err);

/** Ends the transaction and the writer's turn. The connection and the generation stay. */
void access_end(Access *access);

void access_free(Access *access);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Access, access_free)

/** Fails if no fit has finished. */
bool access_check_fitted(const Access *access, fire_error **err);

/** The same, and sets `generation`, which is read only if it has changed. */
bool access_load(Access *access, fire_error **err);

/** The encoder that the generation was fitted with, unless the project was opened with another. */
Encoder *access_encoder(const Access *access);

/** A new reference to the items, which are read only if they have changed. Needs access_load. */
Items *access_items(Access *access, fire_error **err);

/** A new reference to the catalog, which is read only if it has changed. */
SharedCatalog *access_catalog(Access *access, fire_error **err);

ItemIndex *access_item_index(const Access *access);
RankerCache *access_ranker_cache(const Access *access);

/** A new reference to the cache for this state of the project. */
ReadCache *access_read_cache(const Access *access);
