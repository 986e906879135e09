package sessionfile

import (
	"errors"

	"github.com/schedlab/schedlab/backend/autoscaling"
)

// This file keeps what the user has said about pools and prices. Snapshots, undo and imports leave both alone.

// Groups returns the pools of the user's pool file.
func (r *Reader) Groups() ([]autoscaling.Group, error) {
	var groups []autoscaling.Group
	err := r.store.Setting(groupsKey, &groups)
	return groups, err
}

// Prices returns the user's prices. The list has no rows if there are none.
func (r *Reader) Prices() (autoscaling.PriceList, error) {
	var prices autoscaling.PriceList
	err := r.store.Setting(pricesKey, &prices)
	return prices, err
}

// SetGroups replaces the pools of the user's pool file.
func (w *Writer) SetGroups(groups []autoscaling.Group) error {
	return w.setForAnswers(groupsKey, groups)
}

// SetPrices replaces the user's prices.
func (w *Writer) SetPrices(prices autoscaling.PriceList) error {
	return w.setForAnswers(pricesKey, prices)
}

// setForAnswers stores a setting on which the engine's answers depend.
func (w *Writer) setForAnswers(key string, value any) error {
	if err := w.store.SetSetting(key, value); err != nil {
		return err
	}
	w.publish(func(state *State) { state.Generation++ })
	return nil
}

func (r *Reader) hasGroupsOrPrices() (bool, error) {
	groups, groupsErr := r.Groups()
	prices, pricesErr := r.Prices()
	return len(groups)+len(prices.Rows) > 0, errors.Join(groupsErr, pricesErr)
}
