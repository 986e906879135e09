package autoscaling

// Cost is what some nodes cost, or by how much a change of nodes alters the cost.
type Cost struct {
	// Hourly is the cost of one hour, and is negative for a saving. It is null if the price of any node is unknown.
	Hourly *float64 `json:"hourly"`
	// Currency is an ISO 4217 code, such as USD.
	Currency string `json:"currency"`
	// Unpriced counts the nodes whose price is unknown.
	Unpriced int `json:"unpriced"`
	// Amount is the cost in words and without a sign, as in "$0.25 an hour", "at least $3.10 an hour" or "unknown".
	Amount string `json:"amount"`
	// Message is a sentence about the change in cost, as in "That costs $0.25 an hour more, or about $184 a month."
	Message string `json:"message"`
	// Source has sentences on where the prices came from, with their date.
	Source string `json:"source"`
}
