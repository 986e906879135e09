package workspace

import (
	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/autoscaling/pricefile"
)

// SetPoolFile has the session keep a pool file, in place of any other. The name is for messages.
func (o *OpenSession) SetPoolFile(name string, data []byte) error {
	groups, err := o.Queries.ReadPoolFile(name, data)
	if err != nil {
		return err
	}
	defer o.Session.NotifyChanged()
	return o.File.SetGroups(groups)
}

// ClearPoolFile has the session forget its pool file.
func (o *OpenSession) ClearPoolFile() error {
	defer o.Session.NotifyChanged()
	return o.File.SetGroups(nil)
}

// SetPrices has the session keep the prices of a file, in place of any others. It returns the prices now in use.
func (o *OpenSession) SetPrices(file pricefile.File) (autoscaling.PricesInUse, error) {
	prices, notes, err := pricefile.Read(file)
	if err != nil {
		return autoscaling.PricesInUse{}, err
	}
	defer o.Session.NotifyChanged()
	if err := o.File.SetPrices(prices); err != nil {
		return autoscaling.PricesInUse{}, err
	}
	inUse, err := o.Queries.Prices()
	inUse.Notes = notes
	return inUse, err
}

// ClearPrices has the session forget the user's prices.
func (o *OpenSession) ClearPrices() error {
	defer o.Session.NotifyChanged()
	return o.File.SetPrices(autoscaling.PriceList{})
}
