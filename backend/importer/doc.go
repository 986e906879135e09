// Package importer reads a real cluster, a dump of one or a recording of one, and turns it into what a session stores.
// It cannot write to a cluster, and it redacts every object before it hands it on.
//
// There are three ways in: Source.Read for a cluster, ReadDump and ReadRecording. In each, a decoder filters and
// redacts one object at a time, and a collector gathers the objects into an Import. After that, Source.Watch and a
// Follower keep a session in step with its source, and PrepareForLive readies an import for the controllers.
//
// The kinds that are imported are the rows of backend/internal/kinds that have the flag Imported, and Karpenter's.
package importer
