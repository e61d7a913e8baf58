// This instantiates the rule unit. The bench must drive what the world returns, and the other inputs may be anything.

(* anyseq *) logic start, commit;
(* anyseq *) logic [15:0] keys;
(* anyseq *) Position any_position;
(* anyseq *) MotionState any_motion;
(* anyseq *) Attributes any_attrs, subject;
(* anyseq *) DmaWrite dma;
(* anyseq *) Coordinate world_across;
(* anyseq *) AnimState world_anim;
(* anyseq *) Event world_event;
(* anyseq *) Corner camera;
(* anyseq *) TileAttributes any_cell;
`ifdef HAS_LARGE_MAP
(* anyseq *) logic map_is_busy;
`else
wire map_is_busy = 0;
`endif
MapCommand map_command;
Position world_position;
MotionState world_motion;
Attributes world_attrs;
Slot world_slot;
Edit world_edit;
AnimEdit world_anim_edit;
Notice notice;
SoundCommand sound;
wire [4:0] level;
wire done, paused, world_claim, lost_contact;
dut dut (
    .clock, .start, .done, .commit, .keys, .subject, .dma, .lost_contact, .collision_map_tile_attrs(any_cell), .collision_map_busy(map_is_busy),
    .world_claim, .world_slot, .world_edit, .world_anim_edit, .world_position, .world_across, .world_motion, .world_attrs,
    .world_anim, .world_event, .effects_notice(notice), .camera, .host_asset('0), .variable('0),
    .collision_map_command(map_command), .placer('0), .probe('0), .paused, .level, .effects_sound(sound)
);
