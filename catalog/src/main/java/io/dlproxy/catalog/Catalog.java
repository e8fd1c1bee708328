package io.dlproxy.catalog;

/** What a catalog file declares, or what discovery found. */
public record Catalog(Section<DataObject> objects, Section<Entity> entities, Section<OtherServer> connections) {}
