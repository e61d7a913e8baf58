<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="glen" tilewidth="16" tileheight="16" tilecount="32" columns="8">
 <image source="glen.png" width="128" height="64"/>
 <tile id="0">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="solid" value="top"/>
  </properties>
 </tile>
 <tile id="8" type="coin">
  <animation>
   <frame tileid="8" duration="133"/>
   <frame tileid="9" duration="133"/>
   <frame tileid="10" duration="133"/>
   <frame tileid="9" duration="133"/>
  </animation>
 </tile>
 <tile id="11" type="thorn"/>
 <tile id="12" type="toadstool"/>
 <tile id="13" type="lamp"/>
 <tile id="14" type="lit"/>
 <tile id="19" type="door"/>
 <tile id="24">
  <animation>
   <frame tileid="24" duration="133"/>
   <frame tileid="25" duration="133"/>
   <frame tileid="26" duration="133"/>
   <frame tileid="27" duration="133"/>
  </animation>
 </tile>
 <tile id="29" type="lslope"/>
 <tile id="30">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="31" type="ladder"/>
</tileset>
