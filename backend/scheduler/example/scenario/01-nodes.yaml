# Without the plugin, pods go to the largest node.
apiVersion: schedlab/v1
kind: AddNodes
name: coal
size: huge
labels: [example.com/carbon=820]
---
apiVersion: schedlab/v1
kind: AddNodes
name: gas
size: large
labels: [example.com/carbon=400]
---
apiVersion: schedlab/v1
kind: AddNodes
name: hydro
size: medium
labels: [example.com/carbon=25]
