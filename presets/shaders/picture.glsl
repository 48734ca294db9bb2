/*{
  "DESCRIPTION": "Shows an image as it is.",
  "INPUTS": [{"NAME": "inputImage", "TYPE": "image"}]
}*/

void main() { gl_FragColor = IMG_THIS_PIXEL(inputImage); }
