//! Large zeroed bit sets, on huge pages where the system offers them.

use crate::Limit;

#[cfg(target_os = "linux")]
type Storage = memmap2::MmapMut;
#[cfg(not(target_os = "linux"))]
type Storage = Vec<u32>;

pub struct Words(Storage);

impl Words {
    #[cfg(target_os = "linux")]
    pub fn zeroed(count: usize) -> Result<Self, Limit> {
        let map = Storage::map_anon(count * 4).map_err(|_| Limit::Memory)?;
        // Only advice: without it there are more page faults and TLB misses.
        map.advise(memmap2::Advice::HugePage).ok();
        Ok(Self(map))
    }

    #[cfg(not(target_os = "linux"))]
    pub fn zeroed(count: usize) -> Result<Self, Limit> {
        let mut words = Storage::new();
        words.try_reserve_exact(count).map_err(|_| Limit::Memory)?;
        words.resize(count, 0);
        Ok(Self(words))
    }

    pub fn bytes(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.0)
    }

    pub fn words(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

impl AsRef<[u8]> for Words {
    fn as_ref(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }
}
