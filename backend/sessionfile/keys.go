package sessionfile

// These names are part of the file format, and must never change.

// The keys of the settings table.
const (
	// settingsKey holds the current Settings.
	settingsKey = "sandbox"
	// configPrefix, followed by an ID, holds each Settings that has ever run.
	configPrefix = "config/"
	// lessonKey holds a model.LessonProgress.
	lessonKey = "lesson"
	// notesKey holds the user's notes.
	notesKey = "notes"
	// saltKey holds the salt of the pseudonyms.
	saltKey = "salt"
	// findingsKey holds a list of whatif.AnswerLayout.
	findingsKey = "findings"
	// groupsKey holds the user's list of autoscaling.Group, and pricesKey the user's autoscaling.PriceList.
	groupsKey = "pools"
	pricesKey = "prices"
	// pausedKey holds whether the scheduler that ran last was paused.
	pausedKey = "paused"
	// exportOfKey holds, in an export that nobody has worked in since, the name of the session that was exported.
	exportOfKey = "exportOf"
)

// The keys of documents, which are stored among the objects so that snapshots and undo cover them.
const (
	// dryOutcomesKey holds the model.Outcome of each pod's latest dry attempt, by the pod's UID.
	dryOutcomesKey = "/source/says"
	// liveChangesKey holds a LiveChanges.
	liveChangesKey = "/source/moved"
	// admissionKey holds the standin.Admission that was learned from the import.
	admissionKey = "/source/admission"
	// admissionOffKey holds the IDs of the rules of admission that the user has switched off.
	admissionOffKey = "/source/admission-off"
)
