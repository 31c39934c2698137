-- A partition version may name patches. No table changes, but a node that would overlook them must refuse the store.
UPDATE counter SET schema_version = 2
