-- Times LÖVE's ParticleSystem:update on the scenes of ../scene.cpp, as nearly as its settings allow.
-- Each argument is a scene's name. Each line printed is that name and the CPU seconds a particle took in a frame.

local FRAME = 1 / 60
local REPETITIONS = 5 -- Odd, so that one of them is the median.

local function fountain(image, name, particles)
  local life = name:find("short") and 0.25 or 2
  local system = love.graphics.newParticleSystem(image, particles)
  system:setEmissionRate(particles / life)
  system:setParticleLifetime(life * 0.75, life * 1.25)
  system:setEmissionArea("uniform", 25, 15)
  system:setSpread(2 * math.pi)
  system:setSpeed(65, 155)
  system:setLinearAcceleration(20, 180)
  system:setSizes(1, 0.25)
  system:setSizeVariation(0.33)
  system:setColors(0.3, 0.7, 0.9, 0.9, 0.8, 0.2, 0.5, 0)
  if name:find("accel") then
    system:setRadialAcceleration(-75, -25)
    system:setTangentialAcceleration(30, 60)
  end
  if name:find("spin") or name:find("short") then
    system:setRotation(-math.pi, math.pi)
    system:setSpin(0, 1.5 * math.pi)
  end
  return system
end

-- Returns the seconds for each live particle in a frame.
local function play(systems, frames)
  local start = os.clock()
  for _ = 1, frames do
    for i = 1, #systems do systems[i]:update(FRAME) end
  end
  local seconds, live = os.clock() - start, 0
  for _, system in ipairs(systems) do live = live + system:getCount() end
  return seconds / (frames * live)
end

local function measure(image, name)
  local effects, particles = name:match("(%d+)x(%d+)$")
  local systems = {}
  for i = 1, tonumber(effects) do systems[i] = fountain(image, name, tonumber(particles)) end
  play(systems, 180)
  local times = {}
  for i = 1, REPETITIONS do times[i] = play(systems, math.ceil(4e6 / (effects * particles))) end
  table.sort(times)
  for _, system in ipairs(systems) do system:release() end
  return times[(REPETITIONS + 1) / 2]
end

function love.load(names)
  local image = love.graphics.newImage(love.image.newImageData(24, 24))
  for _, name in ipairs(names) do print(name, measure(image, name)) end
  love.event.quit()
end

-- The default handler waits for someone to close its window.
function love.errorhandler(message)
  io.stderr:write(tostring(message), "\n")
  os.exit(1)
end
