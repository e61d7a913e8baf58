<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="cavers" tilewidth="24" tileheight="24" tilecount="6" columns="6">
 <image source="cavers.png" width="144" height="24"/>
 <tile id="0" type="player">
  <properties>
   <property name="speed" type="float" value="3"/>
  </properties>
 </tile>
 <tile id="1" type="pickup">
  <animation>
   <frame tileid="1" duration="200"/>
   <frame tileid="2" duration="200"/>
   <frame tileid="3" duration="200"/>
  </animation>
 </tile>
 <tile id="4" type="hazard">
  <animation>
   <frame tileid="4" duration="150"/>
   <frame tileid="5" duration="150"/>
  </animation>
 </tile>
</tileset>
