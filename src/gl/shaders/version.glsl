#version 300 es
// Desktop GL ignores precision, so only the highest gives the same picture on both backends.
precision highp float;
precision highp int;
precision highp sampler2D;
