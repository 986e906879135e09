package doctor

// Build says what this program is.
type Build struct {
	Version           string `json:"version"`
	KubernetesVersion string `json:"kubernetesVersion"`
	GoVersion         string `json:"goVersion"`
	// Platform reads like "linux/amd64".
	Platform string `json:"platform"`
}

// Grade is how one thing was found.
type Grade string

// The grades. Only a failure keeps Schedlab from working.
const (
	Fine    Grade = "ok"
	Warning Grade = "warning"
	Failure Grade = "failed"
)

// Symptom is what was found about one thing, with what to do if it is not fine.
type Symptom struct {
	Name   string `json:"name"`
	Result Grade  `json:"result"`
	Detail string `json:"detail"`
}

// Checkup is this program, and how fit the computer is to run it.
type Checkup struct {
	Build  Build     `json:"build"`
	Checks []Symptom `json:"checks"`
}
