// This program is a scheduler for Schedlab: kube-scheduler, with one plugin more.
package main

import (
	"os"

	"github.com/schedlab/schedlab/backend/scheduler"
)

func main() { os.Exit(scheduler.Main(scheduler.WithPlugin(Name, New))) }
