package api

import (
	"cmp"
	"time"

	"github.com/schedlab/schedlab/backend/autoscaling/pricefile"
)

// addPoolRoutes adds the routes for the cluster's pools, and for the user's pool file and prices.
func addPoolRoutes(routes router) {
	routes.get("pools", func(r *request) (any, error) {
		pools, err := r.open.Queries.Pools()
		return pools.Pools, err
	})
	routes.get("pools/cost", func(r *request) (any, error) {
		pools, err := r.open.Queries.Pools()
		return pools.ClusterCost, err
	})
	routes.get("pools/file", func(r *request) (any, error) {
		return r.open.Queries.PoolFile()
	})
	// The body is the bytes of a pool file, or an autoscaling.PoolFile as JSON, which is such a file too.
	routes.post("pools/file", func(r *request) (any, error) {
		data, err := r.body()
		if err != nil {
			return nil, err
		}
		return nil, r.open.SetPoolFile(r.text("name"), data)
	})
	routes.post("pools/file/clear", func(r *request) (any, error) {
		return nil, r.open.ClearPoolFile()
	})
	routes.get("prices", func(r *request) (any, error) {
		return r.open.Queries.Prices()
	})
	routes.post("prices", setPrices)
	routes.post("prices/clear", func(r *request) (any, error) {
		return nil, r.open.ClearPrices()
	})
}

// setPrices takes the bytes of a price file. The parameter "changed" is the file's time, in RFC 3339.
func setPrices(r *request) (any, error) {
	data, err := r.body()
	if err != nil {
		return nil, err
	}
	changed, _ := time.Parse(time.RFC3339, r.text("changed")) // a time that is not known stays zero
	return r.open.SetPrices(pricefile.File{
		Name:     cmp.Or(r.text("name"), "prices.csv"),
		Data:     data,
		Date:     r.text("date"),
		Currency: r.text("currency"),
		Changed:  changed.Local(),
	})
}
