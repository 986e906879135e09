about: Carbon sends both pods to the small node with clean power.
checks:
  - { selector: { app: web }, perNode: { hydro-1: 1 } }
  - { selector: { app: backup }, perNode: { hydro-1: 1 } }
