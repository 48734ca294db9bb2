new
- Delay -
active: false
- Duration -
lowMin: 100
lowMax: 200
- Count -
min: 2
max: 20
- Emission -
lowMin: 0
lowMax: 0
highMin: 50
highMax: 90
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0
timelineCount: 2
timeline0: 0.0
timeline1: 1.0
- Life -
lowMin: 0
lowMax: 0
highMin: 100
highMax: 300
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0.0
independent: true
- Life Offset -
active: true
lowMin: 0
lowMax: 0
highMin: 0
highMax: 50
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0.0
- X Offset -
active: true
lowMin: -5
lowMax: 5
highMin: 0
highMax: 0
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0.0
- Y Offset -
active: false
- Spawn Shape -
shape: ellipse
edges: true
side: top
- Spawn Width -
lowMin: 0
lowMax: 0
highMin: 20
highMax: 20
relative: false
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0.0
timeline1: 1.0
- Spawn Height -
lowMin: 0
lowMax: 0
highMin: 10
highMax: 10
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0.0
- X Scale -
lowMin: 0
lowMax: 0
highMin: 8
highMax: 12
relative: false
scalingCount: 3
scaling0: 1
scaling1: 0.5
scaling2: 0
timelineCount: 3
timeline0: 0.0
timeline1: 0.5
timeline2: 1.0
- Y Scale -
active: true
lowMin: 0
lowMax: 0
highMin: 4
highMax: 4
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0.0
- Velocity -
active: true
lowMin: 0
lowMax: 0
highMin: 30
highMax: 60
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0.0
- Angle -
active: true
lowMin: 0
lowMax: 360
highMin: 10
highMax: 10
relative: true
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0.0
timeline1: 1.0
- Rotation -
active: true
lowMin: 0
lowMax: 0
highMin: 90
highMax: 90
relative: false
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0.0
timeline1: 1.0
- Wind -
active: false
- Gravity -
active: true
lowMin: 0
lowMax: 0
highMin: -9
highMax: -9
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0.0
- Tint -
colorsCount: 3
colors0: 1
colors1: 0.5
colors2: 0
timelineCount: 1
timeline0: 0
- Transparency -
lowMin: 0
lowMax: 0
highMin: 0.5
highMax: 1
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0
timelineCount: 2
timeline0: 0.0
timeline1: 1.0
- Options -
attached: false
continuous: true
aligned: true
additive: false
behind: false
premultipliedAlpha: true
spriteMode: animated
- Image Paths -
C:\game\art\a.png
b.png


old
- Delay -
active: true
lowMin: 0
lowMax: 20
- Duration -
lowMin: 100
lowMax: 200
- Count -
min: 2
max: 20
- Emission -
lowMin: 0
lowMax: 0
highMin: 50
highMax: 90
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0
timelineCount: 2
timeline0: 0.0
timeline1: 1.0
- Life -
lowMin: 0
lowMax: 0
highMin: 100
highMax: 300
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0.0
- Life Offset -
active: false
- X Offset -
active: true
lowMin: -5
lowMax: 5
highMin: 0
highMax: 0
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0.0
- Y Offset -
active: false
- Spawn Shape -
shape: line
- Spawn Width -
lowMin: 0
lowMax: 0
highMin: 20
highMax: 20
relative: false
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0.0
timeline1: 1.0
- Spawn Height -
lowMin: 0
lowMax: 0
highMin: 10
highMax: 10
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0.0
- Scale -
lowMin: 0
lowMax: 0
highMin: 8
highMax: 8
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0.0
- Velocity -
active: true
lowMin: 0
lowMax: 0
highMin: 30
highMax: 60
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0.0
- Angle -
active: true
lowMin: 0
lowMax: 360
highMin: 10
highMax: 10
relative: true
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0.0
timeline1: 1.0
- Rotation -
active: false
- Wind -
active: false
- Gravity -
active: true
lowMin: 0
lowMax: 0
highMin: -9
highMax: -9
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0.0
- Tint -
colorsCount: 3
colors0: 1
colors1: 0.5
colors2: 0
timelineCount: 1
timeline0: 0
- Transparency -
lowMin: 0
lowMax: 0
highMin: 0.5
highMax: 1
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0
timelineCount: 2
timeline0: 0.0
timeline1: 1.0
- Options -
attached: false
continuous: true
aligned: true
additive: false
behind: false
- Image Path -
a.png
