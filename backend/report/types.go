package report

// Format is a way to write a report, as -o names it.
type Format string

// The formats. Manifests is the cluster itself, and not a Report.
const (
	Text      Format = "text"
	JSON      Format = "json"
	HTML      Format = "html"
	Markdown  Format = "md"
	CSV       Format = "csv"
	ScoresCSV Format = "scores-csv"
	Manifests Format = "manifests"
)
