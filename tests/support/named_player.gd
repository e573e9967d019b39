extends CharacterBody3D
## A player with an id, and none of the other members that a game's player may have.

var client_uuid := ""
