package autoscaling

// PoolEntry is one pool in the user's pool file, as the page edits it. It has the JSON of a Group.
type PoolEntry struct {
	Name string `json:"name"`
	// Min and Max are the fewest and the most nodes that the pool may have.
	Min int `json:"min,omitempty"`
	Max int `json:"max"`

	// The other fields describe the nodes of a pool that has none now. Resources are a node's allocatable resources.
	InstanceType string            `json:"instanceType,omitempty"`
	Resources    map[string]string `json:"resources,omitempty"`
	Zones        []string          `json:"zones,omitempty"`
	Spot         bool              `json:"spot,omitempty"`
	Labels       map[string]string `json:"labels,omitempty"`
	Taints       []PoolTaint       `json:"taints,omitempty"`
}

// PoolTaint is a taint of the nodes of a PoolEntry.
type PoolTaint struct {
	Key    string `json:"key"`
	Value  string `json:"value,omitempty"`
	Effect string `json:"effect"`
}

// PoolFile is all that the user has said about pools.
type PoolFile struct {
	Pools []PoolEntry `json:"pools"`
}

// PricesInUse says which prices a session has.
type PricesInUse struct {
	// File and Date are those of the user's price file, and Types counts its instance types. File is empty without one.
	File  string `json:"file"`
	Date  string `json:"date"`
	Types int    `json:"types"`
	// Currency is an ISO 4217 code, such as USD.
	Currency string `json:"currency"`
	// Source has sentences on where the prices of the cluster's nodes come from, and on those that are missing.
	Source string `json:"source"`
	// Nodes has the price of each instance type that the cluster's nodes have.
	Nodes []NodePrice `json:"nodes"`
	// Notes say how the price file was read. They are empty unless it has been read just now.
	Notes []string `json:"notes"`
}

// NodePrice is the price of some nodes that have one instance type, one capacity type and one price.
type NodePrice struct {
	// InstanceType is empty for nodes that have no label for it.
	InstanceType string `json:"instanceType"`
	CapacityType string `json:"capacityType"`
	Nodes        int    `json:"nodes"`
	// Hourly is the price of one node. It is null if that is unknown, and Amount is then "unknown".
	Hourly *float64 `json:"hourly"`
	Amount string   `json:"amount"`
	// From says in a few words where the price is from, as in "built-in table". It is empty if there is no price.
	From string `json:"from"`
}
