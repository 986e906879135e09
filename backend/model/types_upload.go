package model

// StepSource says where the window's steps come from: a text, files, a folder, a Helm chart or a Kustomize overlay.
type StepSource struct {
	// Text is the editor's YAML. It is read only if there are no Paths.
	Text string `json:"text,omitempty"`
	// Paths name one step each. They are within Upload if that has files, and else on the machine that runs Schedlab.
	Paths  []string    `json:"paths,omitempty"`
	Upload []InputFile `json:"upload,omitempty"`
	// Values, Set, Release and Namespace are what the command line has as --values, --set, --release and -n.
	Values    []InputFile `json:"values,omitempty"`
	Set       []string    `json:"set,omitempty"`
	Release   string      `json:"release,omitempty"`
	Namespace string      `json:"namespace,omitempty"`
}

// InputFile is a file that a browser has sent, or else one on the machine that runs Schedlab.
type InputFile struct {
	// Path is relative, with slashes, for a file that was sent.
	Path string `json:"path"`
	// Data is the content of a file that was sent, in base 64.
	Data *string `json:"data,omitempty"`
}

// CheckRequest asks what a change would make worse.
type CheckRequest struct {
	Change StepSource `json:"change"`
	// Base is the previous version. What it has and the change lacks is deleted.
	Base *StepSource `json:"base,omitempty"`
	// NoAutoscale checks the change only on today's nodes.
	NoAutoscale bool `json:"noAutoscale,omitempty"`
}

// ChoicesRequest asks what can be read as steps among the files and folders that the user has given.
type ChoicesRequest struct {
	// Paths are files and folders on the machine that runs Schedlab.
	Paths []string `json:"paths"`
	// Uploaded means that Paths are those of all the files in an upload.
	Uploaded bool `json:"uploaded"`
}

// StepForm is how a step is written.
type StepForm string

// The forms of a step.
const (
	FormChart     StepForm = "chart"
	FormOverlay   StepForm = "overlay"
	FormManifests StepForm = "manifests"
)

// StepChoice is one chart, one overlay or one set of manifests among the files that the user has given.
type StepChoice struct {
	// Name begins with the name of the file or the folder that was given.
	Name string   `json:"name"`
	Form StepForm `json:"form"`
	// Paths are those for a StepSource.
	Paths []string `json:"paths"`
	// Obvious marks the choice that is surely meant. At most one has it.
	Obvious bool `json:"obvious"`
}
