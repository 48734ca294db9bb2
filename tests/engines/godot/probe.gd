# Plays a scene in Godot 3 for compare_godot.py, which writes the job that this reads.
# The engine cannot list particles, so each draws its numbers as a row of pixels: see probe.shader.
extends SceneTree

const BAND = Vector2(512, 128)  # pixels, for the cells of one emitter

var job
var emitters = []  # for each copy of the scene


func _initialize():
	var file = File.new()
	file.open("res://job.json", File.READ)
	job = parse_json(file.get_as_text())
	if job.mode == "numbers":
		measure()
	else:
		photograph()


func nodes_below(node):
	var found = [node]
	for child in node.get_children():
		found += nodes_below(child)
	return found


func is_emitter(node):
	return node is Particles2D or node is CPUParticles2D


func add_viewport(size):
	var viewport = Viewport.new()
	viewport.size = size
	viewport.usage = Viewport.USAGE_2D
	viewport.render_target_v_flip = true
	viewport.render_target_update_mode = Viewport.UPDATE_ALWAYS
	root.add_child(viewport)
	return viewport


# Starts it as a script would: by its animation, or else emitter by emitter.
func add_copy(viewport):
	var copy = load(job.scene).instance()
	viewport.add_child(copy)
	var waits = false
	for node in nodes_below(copy):
		waits = waits or (is_emitter(node) and not node.emitting)
	var is_animated = false
	for node in nodes_below(copy):
		if node is AnimationPlayer:
			is_animated = true
			if waits and not node.is_playing():
				node.play(node.get_animation_list()[0])
	var own = []
	for node in nodes_below(copy):
		if is_emitter(node):
			own.append(node)
			if not is_animated:
				node.emitting = true
		if node is Particles2D:
			node.visibility_rect = Rect2(-1e4, -1e4, 2e4, 2e4)
	emitters.append(own)
	return copy


func side_of(emitter):
	if not emitter.texture:
		return 1.0
	var size = emitter.texture.get_size()
	var material = emitter.material
	if material is CanvasItemMaterial and material.particles_animation:
		size /= Vector2(material.particles_anim_h_frames, material.particles_anim_v_frames)
	return max(size.x, size.y)


func modulate_of(emitter):
	var color = emitter.self_modulate
	var node = emitter
	while node is CanvasItem:
		color *= node.modulate
		node = node.get_parent()
	return [color.r, color.g, color.b, color.a]


# Modulation would spoil the numbers, so the server is told of none, and Python applies it.
func draw_only_numbers(viewport):
	for node in nodes_below(viewport):
		if node is CanvasItem:
			VisualServer.canvas_item_set_modulate(node.get_canvas_item(), Color.white)
			var own = Color.white if is_emitter(node) else Color.transparent
			VisualServer.canvas_item_set_self_modulate(node.get_canvas_item(), own)
		if node is Light2D:
			node.texture = null  # an animation may enable it, and each light draws all copies again


func measure():
	seed(int(job.seed) + 1)
	yield(VisualServer, "frame_post_draw")
	var viewport = add_viewport(Vector2(BAND.x, BAND.y * job.emitters))
	viewport.transparent_bg = true
	for _i in range(job.copies):
		add_copy(viewport)
	draw_only_numbers(viewport)
	var report = []
	for i in range(emitters[0].size()):
		var emitter = emitters[0][i]
		var lead = int(emitter is CPUParticles2D and emitter.emitting)  # frames: it moves once more as it is first drawn
		report.append({"name": emitter.name, "side": side_of(emitter), "lead": lead, "modulates": []})
		var materials = []
		for salt in range(16):
			var material = ShaderMaterial.new()
			material.shader = load("res://probe.shader")
			material.set_shader_param("top", BAND.y * i)
			material.set_shader_param("salt", salt)
			materials.append(material)
		for copy in range(emitters.size()):
			emitters[copy][i].material = materials[copy % materials.size()]
			emitters[copy][i].use_parent_material = false

	for frame in range(1, job.frames.back() + 1):
		yield(VisualServer, "frame_pre_draw")
		var is_wanted = float(frame) in job.frames
		if is_wanted:
			draw_only_numbers(viewport)
		yield(VisualServer, "frame_post_draw")
		if is_wanted:
			var image = viewport.get_texture().get_data()
			image.convert(Image.FORMAT_RGBA8)
			save("%s/%d.rgba" % [job.folder, frame], image.get_data())
			for i in range(report.size()):
				report[i].modulates.append(modulate_of(emitters[0][i]))
	save(job.folder + "/emitters.json", to_json(report).to_utf8())
	quit()


func photograph():
	yield(VisualServer, "frame_post_draw")
	VisualServer.set_default_clear_color(Color.black)
	var viewport = add_viewport(Vector2(job.size[0], job.size[1]))
	viewport.canvas_transform = Transform2D(0, viewport.size / 2 - Vector2(job.center[0], job.center[1]))
	add_copy(viewport)
	for frame in range(1, job.frames.back() + 1):
		yield(VisualServer, "frame_post_draw")
		if float(frame) in job.frames:
			var image = viewport.get_texture().get_data()
			image.convert(Image.FORMAT_RGB8)
			image.save_png("%s/%05d.png" % [job.folder, frame])
	quit()


func save(path, bytes):
	var file = File.new()
	file.open(path, File.WRITE)
	file.store_buffer(bytes)
	file.close()
