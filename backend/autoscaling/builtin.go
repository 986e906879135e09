package autoscaling

import (
	"fmt"
	"strconv"
	"strings"
)

// This file has the built-in table: common AWS instance types with their on-demand list prices, in dollars an hour.

const (
	builtInCurrency = "USD"
	builtInRegion   = "us-east-1"
	builtInDate     = "2026-07-20"
)

// generalFamilies are the suffixes of the c, m and r families, in the order of the prices in generalCategories.
var generalFamilies = []string{"5", "5a", "6a", "6g", "6i", "7a", "7g", "7i", "8a", "8g", "8i"}

// generalCategories has the price of the size large in each family. The price of the other sizes is linear in vCPUs.
var generalCategories = []struct {
	letter      string
	gibPerCPU   int64
	largePrices []float64
}{
	{"c", 2, []float64{.085, .077, .0765, .068, .085, .1026, .0725, .08925, .1078, .07976, .09371}},
	{"m", 4, []float64{.096, .086, .0864, .077, .096, .1159, .0816, .1008, .1217, .08976, .1058}},
	{"r", 8, []float64{.126, .113, .1134, .1008, .126, .1522, .1071, .1323, .1598, .1178, .1389}},
}

// otherTypes are the burstable types, and those with one GPU.
var otherTypes = []struct {
	name                  string
	cpus, gib, pods, gpus int64
	price                 float64
}{
	{"t3.medium", 2, 4, 17, 0, .0416},
	{"t3.large", 2, 8, 35, 0, .0832},
	{"t3.xlarge", 4, 16, 58, 0, .1664},
	{"t3.2xlarge", 8, 32, 58, 0, .3328},
	{"t4g.medium", 2, 4, 17, 0, .0336},
	{"t4g.large", 2, 8, 35, 0, .0672},
	{"t4g.xlarge", 4, 16, 58, 0, .1344},
	{"t4g.2xlarge", 8, 32, 58, 0, .2688},
	{"g4dn.xlarge", 4, 16, 29, 1, .526},
	{"g4dn.2xlarge", 8, 32, 29, 1, .752},
	{"g4dn.4xlarge", 16, 64, 29, 1, 1.204},
	{"g5.xlarge", 4, 16, 58, 1, 1.006},
	{"g5.2xlarge", 8, 32, 58, 1, 1.212},
	{"g5.4xlarge", 16, 64, 234, 1, 1.624},
	{"g6.xlarge", 4, 16, 58, 1, .8048},
	{"g6.2xlarge", 8, 32, 58, 1, .9776},
	{"g6.4xlarge", 16, 64, 234, 1, 1.323},
}

// builtInRows returns the table.
func builtInRows() []PriceRow {
	var rows []PriceRow
	for _, category := range generalCategories {
		for i, suffix := range generalFamilies {
			family := category.letter + suffix
			for _, cpus := range []int64{2, 4, 8, 16, 32, 48} {
				if family == "c5" && cpus == 32 {
					cpus = 36
				}
				rows = append(rows, PriceRow{
					InstanceType: family + "." + awsSizeOf(cpus),
					OnDemand:     category.largePrices[i] * float64(cpus) / 2,
					MilliCPU:     1000 * cpus,
					MemoryBytes:  cpus * category.gibPerCPU << 30,
				})
			}
		}
	}
	for _, t := range otherTypes {
		rows = append(rows, PriceRow{
			InstanceType: t.name,
			OnDemand:     t.price,
			MilliCPU:     1000 * t.cpus,
			MemoryBytes:  t.gib << 30,
			Pods:         t.pods,
			GPUs:         t.gpus,
		})
	}
	return rows
}

func awsSizeOf(cpus int64) string {
	switch cpus {
	case 2:
		return "large"
	case 4:
		return "xlarge"
	default:
		return fmt.Sprint(cpus/4, "xlarge")
	}
}

// awsPodsOf returns how many pods the VPC network plugin has addresses for, on a c, m or r type with that many vCPUs.
func awsPodsOf(cpus int64) int64 {
	switch {
	case cpus <= 2:
		return 29
	case cpus <= 8:
		return 58
	case cpus <= 48:
		return 234
	default:
		return 737
	}
}

// awsName is the name of an AWS instance type, taken apart. For m7gd.large those parts are m, 7, gd and large.
type awsName struct {
	category   string
	generation int
	options    string
	family     string
	size       string
}

// parseAWSName reports false for a name that does not have the form of an AWS instance type.
func parseAWSName(name string) (awsName, bool) {
	family, size, hasSize := strings.Cut(name, ".")
	digit := strings.IndexAny(family, "0123456789")
	if !hasSize || digit < 1 || strings.Contains(size, ".") || family != strings.ToLower(family) {
		return awsName{}, false
	}
	options := strings.TrimLeft(family[digit:], "0123456789")
	generation, _ := strconv.Atoi(strings.TrimSuffix(family[digit:], options)) // these are all digits
	options, _, _ = strings.Cut(options, "-")
	return awsName{category: family[:digit], generation: generation, options: options, family: family, size: size}, true
}

func (n awsName) isArm() bool { return strings.Contains(n.options, "g") || n.family == "a1" }

func (n awsName) cpuManufacturer() string {
	switch {
	case n.isArm():
		return "aws"
	case strings.Contains(n.options, "a") || n.family == "g5" || n.family == "g6":
		return "amd"
	default:
		return "intel"
	}
}
